"""Pages that keep themselves up to date: what each counts as news, and the polls that ask for it."""
