"""Chat services on loopback: a real ntfy, and stand-ins that follow Telegram's and Discord's docs."""

import json
import re
import shutil
import tempfile
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import httpx

from tests.support.environment import free_port
from tests.support.services import Throwaway

HANG_UP = object()


class StandIn:
    """`trouble` lists the next answers to messages: HANG_UP, or a status with its body and headers."""

    def __init__(self):
        self.paths, self.agents, self.messages, self.trouble = [], [], [], []
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                stand_in.paths.append(self.path)
                stand_in.agents.append(self.headers["User-Agent"])
                sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                if (answer := stand_in.answer(self.path, sent)) is HANG_UP:
                    return
                status, body, headers = (*answer, {})[:3]
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()


def telegram_error(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description}
    return status, body | ({"parameters": parameters} if parameters else {})


class Telegram(StandIn):
    """See core.telegram.org/bots/api. It holds a poll open only if `holds_polls`."""

    token = "123456:plum-Secret_token"

    def __init__(self, *, holds_polls=False):
        super().__init__()
        self.updates, self.next_id, self.blocked = [], 500, set()
        self.holds_polls, self.polls, self.most_polls = holds_polls, 0, 0
        self.news = threading.Condition()

    def say(self, chat_id, text, *, kind="private", language="en"):
        sender = {"id": abs(chat_id), "is_bot": False, "first_name": "A", "language_code": language}
        self.update(message={"from": sender, "chat": {"id": chat_id, "type": kind}, "text": text})

    def block(self, chat_id):
        self.blocked.add(chat_id)
        chat = {"id": chat_id, "type": "private"}
        self.update(my_chat_member={"chat": chat, "new_chat_member": {"status": "kicked"}})

    def update(self, **content):
        with self.news:
            self.updates.append({"update_id": self.next_id, **content})
            self.next_id += 1
            self.news.notify_all()

    def answer(self, path, sent):
        token, method = re.fullmatch(r"/bot(.*)/(\w+)", path).groups()
        if token != self.token:
            return telegram_error(401, "Unauthorized")
        if method == "getMe":
            return 200, {"ok": True, "result": {"id": 123456, "is_bot": True, "username": "cards_bot"}}
        return self.get_updates(sent) if method == "getUpdates" else self.send_message(sent)

    def get_updates(self, sent):
        with self.news:
            self.polls += 1
            self.most_polls = max(self.most_polls, self.polls)
            self.updates = [update for update in self.updates if update["update_id"] >= sent["offset"]]
            self.news.wait_for(lambda: self.updates, sent["timeout"] * self.holds_polls)
            self.polls -= 1
            return 200, {"ok": True, "result": list(self.updates)}

    def send_message(self, sent):
        if self.trouble:
            return self.trouble.pop(0)
        if sent["chat_id"] in self.blocked:
            return telegram_error(403, "Forbidden: bot was blocked by the user")
        if "reply_markup" in sent and "." not in urlsplit(button_of(sent)["url"]).hostname:
            return telegram_error(400, "Bad Request: BUTTON_URL_INVALID")
        if not 0 < len(sent["text"]) <= 4096:
            return telegram_error(400, "Bad Request: message is too long")
        self.messages.append(sent)
        return 200, {"ok": True, "result": {"message_id": len(self.messages)}}


def button_of(message):
    return message["reply_markup"]["inline_keyboard"][0][0]


class Discord(StandIn):
    """See "Execute Webhook" in discord.com/developers/docs. `webhooks` holds the ids that exist."""

    def __init__(self):
        super().__init__()
        self.webhooks = {"1", "2"}

    def address(self, webhook="1"):
        return f"{self.url}/api/webhooks/{webhook}/plum-Secret_token"

    def answer(self, path, sent):
        if self.trouble:
            return self.trouble.pop(0)
        if not re.fullmatch(r"DiscordBot \(\S+, \S+\)", self.agents[-1]):
            return 403, "error code: 1010"
        if re.search(r"/webhooks/(\d+)/", path)[1] not in self.webhooks:
            return 404, {"message": "Unknown Webhook", "code": 10015}
        if not 0 < len(sent["content"]) <= 2000:
            return 400, {"message": "Invalid Form Body", "code": 50035}
        self.messages.append(sent)
        return (200, {"id": str(len(self.messages))}) if "wait=true" in path else (204, "")


class Ntfy(Throwaway):
    """Its configuration names no upstream server, so it calls nobody."""

    def __init__(self, *settings):
        """`settings` are more lines for its server.yml."""
        folder, port = Path(tempfile.mkdtemp(prefix="trashed-ntfy-")), free_port()
        self.host = f"127.0.0.1:{port}"
        self.url = f"http://{self.host}"
        (folder / "server.yml").write_text("\n".join([f"listen-http: {self.host}", *settings]))
        command = [shutil.which("ntfy"), "serve", "--config", "server.yml"]
        super().__init__(command, folder / "ntfy.log", port=port, cwd=folder, env={})

    def messages(self, topic):
        lines = httpx.get(f"{self.url}/{topic}/json?poll=1", trust_env=False).text.splitlines()
        return [json.loads(line) for line in lines]
