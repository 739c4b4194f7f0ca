"""Drives a headless Chromium through its DevTools pipe, with only Python's own library."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
from pathlib import Path
from typing import Any

Message = dict[str, Any]

FLAGS: list[str] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PATIENCE_SECONDS: int = 60
NEXT_FRAME: str = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def high_pipe() -> tuple[int, int]:
    """Its ends are clear of descriptors 3 and 4, which Chromium needs them moved to."""
    ends = os.pipe()
    reader, writer = (fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in ends)
    for end in ends:
        os.close(end)
    return reader, writer


class Chromium:
    """One tab. `events` gathers what the browser has said since the last `open`."""

    def __init__(self, profile: Path) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise SystemExit("chromium is not on PATH; install it, or set CHROMIUM")
        their_input, self.writer = high_pipe()
        self.reader, their_output = high_pipe()

        def move_pipes() -> None:
            os.dup2(their_input, 3)
            os.dup2(their_output, 4)

        # Its sandbox does not start for root.
        flags = FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else [])
        self.process = subprocess.Popen(
            [program, *flags, f"--user-data-dir={profile}", "about:blank"],
            preexec_fn=move_pipes,
            close_fds=False,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread: bytes = b""
        self.calls: int = 0
        self.events: list[Message] = []
        self.session: Message = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Page", "Runtime", "Network", "Log"):
            self.call(f"{domain}.enable")
        self.resize(1440, 900)

    def close(self) -> None:
        self.session = {}
        self.call("Browser.close")
        self.process.wait(PATIENCE_SECONDS)

    def receive(self) -> Message:
        while b"\0" not in self.unread:
            ready = select.select([self.reader], [], [], PATIENCE_SECONDS)[0]
            more = os.read(self.reader, 1 << 20) if ready else b""
            if not more:
                raise RuntimeError("Chromium has stopped answering")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: Message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **parameters: Any) -> Message:
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": parameters, **self.session}
        os.write(self.writer, json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        result: Message = message["result"]
        return result

    def heard(self, method: str) -> list[Message]:
        return [event["params"] for event in self.events if event["method"] == method]

    def evaluate(self, expression: str) -> Any:
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['exceptionDetails']}")
        return answer["result"].get("value")

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def open(self, page: Path) -> None:
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.heard("Page.loadEventFired"):
            self.receive()
        self.evaluate(NEXT_FRAME)

    def mouse(self, kind: str, point: list[float], **more: Any) -> None:
        self.call("Input.dispatchMouseEvent", type=kind, x=point[0], y=point[1], **more)
        self.evaluate(NEXT_FRAME)

    def drag(self, start: list[float], end: list[float]) -> None:
        self.mouse("mousePressed", start, button="left", buttons=1, clickCount=1)
        if end != start:
            self.mouse("mouseMoved", end, button="left", buttons=1)
        self.mouse("mouseReleased", end, button="left", clickCount=1)

    def click(self, point: list[float]) -> None:
        self.drag(point, point)

    def press(self, key: str) -> None:
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key)
        self.evaluate(NEXT_FRAME)

    def type(self, text: str) -> None:
        self.call("Input.insertText", text=text)
        self.evaluate(NEXT_FRAME)

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
