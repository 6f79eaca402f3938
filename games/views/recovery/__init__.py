"""Getting a seat back: from any old link, on any device."""
