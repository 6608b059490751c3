"""An SMTP server on loopback. Usage: mail_server.py CERTIFICATE KEY MAILBOX

It prints its three ports as JSON, adds a line of JSON to MAILBOX for each mail, and ends with its
standard input. Some recipients are special: nobody@ has no mailbox, busy@ is put off once, and
slow@ is never answered, but is printed.
"""

import asyncio
import email
import email.policy
import json
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

certificate, key, mailbox = sys.argv[1:]


class Handler:
    was_busy = False

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such mailbox"
        if address.startswith("busy@") and not self.was_busy:
            self.was_busy = True
            return "451 Try later"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos[0].startswith("slow@"):
            print("slow", flush=True)
            await asyncio.Future()
        message = email.message_from_bytes(envelope.content, policy=email.policy.strict)
        mail = {
            "from": envelope.mail_from,
            "to": envelope.rcpt_tos,
            "tls": server.transport.get_extra_info("ssl_object") is not None,
            "headers": {name.lower(): str(value) for name, value in message.items()},
            "text": message.get_content().replace("\r\n", "\n"),
            "raw": envelope.content.decode("ascii"),
        }
        with open(mailbox, "a", encoding="ascii") as file:
            print(json.dumps(mail), file=file)
        return "250 OK"


def authenticate(server, session, envelope, mechanism, given):
    return AuthResult(success=given == (b"turnkeep", b"mail password"), handled=False)


async def main():
    loop = asyncio.get_running_loop()
    handler = Handler()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    async def listen(wrapped=None, **options):
        server = await loop.create_server(
            lambda: SMTP(handler, hostname="localhost", **options), "127.0.0.1", 0, ssl=wrapped
        )
        return server.sockets[0].getsockname()[1]

    ports = {
        "starttls": await listen(tls_context=tls, authenticator=authenticate, auth_required=True),
        "smtps": await listen(wrapped=tls),
        "plain": await listen(),
    }
    print(json.dumps(ports), flush=True)
    await loop.run_in_executor(None, sys.stdin.read)


asyncio.run(main())
