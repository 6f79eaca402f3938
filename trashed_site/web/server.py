from typing import Any

MAX_SOCKET_MESSAGE = 4 * 1024


def server_options() -> dict[str, Any]:
    return {
        "log_config": None,
        "access_log": False,
        "server_header": False,
        # Our middleware decides which forwarded address to believe.
        "proxy_headers": False,
        "lifespan": "off",
        "ws": "websockets-sansio",
        "ws_max_size": MAX_SOCKET_MESSAGE,
        # Compression would cost each idle socket more memory than all the rest of it.
        "ws_per_message_deflate": False,
        "timeout_graceful_shutdown": 1,
    }
