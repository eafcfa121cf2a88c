"""Open a notebook in JupyterLab in headless Chromium, run it, and wait for a figure.

    drive_lab.py CHROMIUM PROFILE_FOLDER URL [SCREENSHOT]
"""

import base64
import json
import os
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from typing import Any

import websocket  # which JupyterLab depends on


class Page:
    def __init__(self, port: str) -> None:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(f"http://127.0.0.1:{port}/json/new", method="PUT")) as answer:
            self.socket = websocket.create_connection(json.load(answer)["webSocketDebuggerUrl"], suppress_origin=True)

    def call(self, method: str, **params: object) -> dict[str, Any]:
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(self.socket.recv())):
            pass
        return dict(answer.get("result", {}))

    def value(self, script: str) -> object:
        return self.call("Runtime.evaluate", expression=script, returnByValue=True).get("result", {}).get("value")

    def wait_for(self, script: str) -> None:
        deadline = time.monotonic() + 180
        while not self.value(script):
            if time.monotonic() > deadline:
                sys.exit(f"never true: {script}\nThe page says:\n{self.value('document.body.innerText')}")
            time.sleep(0.2)

    def click(self, selector: str, text: str) -> None:
        element = f"[...document.querySelectorAll('{selector}')].find(e => e.textContent == '{text}')"
        self.wait_for(f"!!{element}")
        box: Any = self.value(f"{element}.getBoundingClientRect().toJSON()")
        for event in ("mouseMoved", "mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=event, x=box["x"] + 5, y=box["y"] + 5, button="left", clickCount=1)


def drive(page: Page, url: str) -> None:
    figure = "[...document.querySelectorAll('.jp-OutputArea-output img')].some(i => i.naturalWidth > 100)"
    page.call("Page.navigate", url=url)
    page.wait_for("document.querySelector('.jp-Toolbar-kernelName')?.textContent == 'Go (phenowalk)'")
    page.wait_for("!!document.querySelector('.jp-Notebook-ExecutionIndicator[data-status=idle]')")
    page.wait_for("!document.querySelector('#jupyterlab-splash')")
    if page.value(figure):
        sys.exit("there is a figure before anything has run")
    page.click(".lm-MenuBar-itemLabel", "Run")
    page.click(".lm-Menu-itemLabel", "Run All Cells")
    page.wait_for(figure + " && !!document.querySelector('.jp-OutputArea-output table')")


def main() -> None:
    chromium, profile, url, *screenshot = sys.argv[1:]
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
    flags += ["--disable-component-update", "--disable-sync", "--window-size=1300,1600", "--remote-debugging-port=0"]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")
    with subprocess.Popen([chromium, f"--user-data-dir={profile}", *flags], stderr=subprocess.DEVNULL) as browser:
        try:
            port = Path(profile, "DevToolsActivePort")
            while not (port.exists() and port.read_text()):
                if browser.poll() is not None:
                    sys.exit("Chromium did not start")
                time.sleep(0.1)
            page = Page(port.read_text().split()[0])
            drive(page, url)
            for file in screenshot:
                Path(file).write_bytes(base64.b64decode(page.call("Page.captureScreenshot")["data"]))
            page.call("Browser.close")
            browser.wait(30)
        finally:
            browser.terminate()


if __name__ == "__main__":
    main()
