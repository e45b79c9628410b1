"""The scripts that draw the site's typeface and pictures."""
