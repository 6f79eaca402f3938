"""Classes and clubs. They are built on the core, which imports nothing from here."""
