def play_round(creator, friend, first, second):
    for player, gesture in ((creator, first), (friend, second)):
        player.get()
        player.throw(gesture)
    creator.get()


def finish(creator, friend):
    for _ in range(3):
        play_round(creator, friend, "rock", "scissors")


def is_marked(player):
    return player.get("/").soup.select_one("nav a[href='/duels'] b.dot") is not None
