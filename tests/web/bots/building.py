"""Filling in the builder."""


def fields_of(notation):
    *rules, otherwise = notation.split()
    fields = {"otherwise": otherwise}
    for number, rule in enumerate(rules, 1):
        fields[f"when_{number}"], fields[f"then_{number}"] = rule.split(":")
    return fields


def build(player, notation="lost:beat-theirs copy-mine", name="Crusher"):
    player.get("/bot")
    return player.submit("bot", name=name, **fields_of(notation))


def press(player, button, **changes):
    """Send the builder as it stands, with these changes, by one of its buttons."""
    pressed, sent = player.page.soup.select_one(button), dict(player.page.form("bot").fields) | changes
    return player.post("/bot", **sent, **{pressed["name"]: pressed["value"]} if pressed.get("name") else {})


def in_the_form(page):
    """The rules that the builder would send, written as `build` takes them."""
    sent = page.form("bot").fields
    rules = [f"{sent[f'when_{n}']}:{sent[f'then_{n}']}" for n in range(1, 6) if sent[f"when_{n}"]]
    return " ".join([*rules, sent["otherwise"]])


def scores(page):
    return {row["data-practice"]: int(row["data-net"]) for row in page.soup.select("[data-practice]")}


def play_on(player, gestures):
    """Throw these in the try on the player's page. The pages in between are not drawn."""
    action, form = player.page.form("throw").get("action"), player.page.fields("throw")
    for turn, gesture in enumerate(gestures, int(form["turn"])):
        answer = player.client.post(action, data=form | {"turn": turn, "gesture": gesture})
    return player.get(answer.location)
