"""The database's plumbing: connections, transactions, the schema and its upkeep. No feature lives here."""
