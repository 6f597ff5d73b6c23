"""Plain data about an episode: moments, the map, the timeline and each panel's view."""
