"""The languages in which students may answer."""
