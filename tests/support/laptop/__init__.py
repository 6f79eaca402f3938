from pathlib import Path

OWN_NAME = "laptop.tail.test"


class Laptop:
    """What a test cannot do to the real computer, for programs that run with this `environment`."""

    def __init__(self, folder):
        self.folder = folder
        self.environment = {"LAPTOP": str(folder), "PYTHONPATH": str(Path(__file__).parent), "no_proxy": "*"}
        self.set_addresses()

    def set_addresses(self, *addresses):
        draft = self.folder / "addresses.new"
        draft.write_text(" ".join(["127.0.0.1", *addresses]))
        draft.replace(self.folder / "addresses")

    def reset_next_connection(self):
        (self.folder / "reset").touch()
