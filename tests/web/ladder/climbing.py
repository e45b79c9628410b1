"""Playing a try to a chosen score. Echo copies the last throw, so only the first round is left to chance."""

BEATS = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def play_echo(player, net):
    """Finish the go on the player's page with this score, from -18 to 18."""
    page = player.throw("rock")
    lacking = net - {"win": 1, "tie": 0, "loss": -1}[page.hook("outcome")]
    action, form, gesture = page.soup.select_one("#throw")["action"], page.fields("throw"), "rock"
    for turn in range(int(form["turn"]), int(form["turn"]) + 19):
        step = (lacking > 0) - (lacking < 0)
        for _ in range(step % 3):
            gesture = BEATS[gesture]
        lacking -= step
        # Drawing and checking the pages in between would take most of these tests' time.
        answer = player.client.post(action, data=form | {"turn": turn, "gesture": gesture})
    return player.get(answer.location)


def climb(player, net):
    player.start("twenty-rounds", "copycat")
    return play_echo(player, net)


def rungs(player):
    return {rung["data-rival"]: rung for rung in player.get("/ladder").soup.select("[data-rival]")}
