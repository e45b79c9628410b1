"""A try: twenty rounds against one opponent, on the ladder, in a challenge or against the daily rival."""
