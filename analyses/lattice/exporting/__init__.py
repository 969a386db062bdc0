"""A collection as its curators left it, in the formats that other tools read."""
