"""What hosts do in many journeys."""


def start_from_card(host, name):
    """Open a card, unless it is open already, and start it as it stands."""
    card = host.locator(f"#lesson-{name}")
    if card.get_attribute("open") is None:
        card.locator("summary").click()
    card.locator("button.primary").click()
