"""The race track as a sheet to print."""
