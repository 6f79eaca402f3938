"""The outbox: what to tell whom, and sending it by mail or push."""
