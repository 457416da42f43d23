"""What screens are built from: menus, joining, the sand, patterns of light and saving. Pure."""
