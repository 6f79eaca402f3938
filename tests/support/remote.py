"""Playing on a site in another process, through its API."""

import httpx


class Players:
    """`tokens` are by name. A companion is played with the token of whoever brought them."""

    def __init__(self, url, tokens):
        self.http = httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False)
        self.tokens = tokens
        self.first = next(iter(tokens))

    def call(self, name, method, path, **body):
        token = self.tokens.get(name, self.tokens[self.first])
        answer = self.http.request(
            method, path, json=body or None, headers={"Authorization": f"Bearer {token}"}
        )
        assert answer.is_success, answer.text
        return answer.json()

    def look(self, game_id):
        return self.call(self.first, "GET", f"/games/{game_id}")

    def new_game(self):
        host, other, *_ = self.tokens
        invite = self.call(host, "POST", "/games", seats=2, rules={"rounds_to_win": 1})["invite"]
        return self.call(other, "POST", f"/invites/{invite}")

    def move(self, game):
        state = game["state"]
        # In this order: take, steal, place, draw, and only then discard.
        move = max(state["legal"])
        mover = game["seats"][state["to_move"]]["name"]
        return self.call(mover, "POST", f"/games/{game['id']}/moves", move=move, version=game["version"])

    def finish(self, game):
        while game["status"] == "playing":
            game = self.move(game)
        return game
