"""`rps league`: a league between a folder's files, on this computer. The site imports none of this."""
