"""What the daemon tells the person who started it."""

import os
import sys
import threading
import webbrowser
from pathlib import Path

import segno

from faceup.camera.sources import Source
from faceup.table.table import Table
from faceup.web.addresses import Addresses
from faceup.web.roles import Keys


def greet(
    addresses: Addresses, keys: Keys, table: Table, source: Source | None, data: Path
) -> None:
    if source is None:
        camera = "none, so software dice stand in. Choose one under Set-up on the page."
    elif table.status.camera == "ok":
        camera = source.name
    else:
        camera = f"{source.name} gives no picture. Software dice stand in until it does."
    master = addresses.shared + keys.master_page
    lines = {
        "On the network": addresses.shared + keys.table_page if addresses.lan else "",
        "Game master": master,
        "Token": f"{keys.token} (the game master's, for scripts)",
        "Camera": camera,
        "Trouble": " ".join(table.sheets.troubles()),
        "Data": f"{data}, which is deleted when the demo stops" if table.status.simulated else data,
    }
    print(f"faceup is at {addresses.own + keys.table_page}")
    for name, text in lines.items():
        if text:
            print(f"  {name + ':':<16}{text}")
    if addresses.lan and sys.stdout.isatty():
        print("The game master's page, for a phone:")
        segno.make(master, micro=False).terminal(compact=True)
    print("Ctrl-C stops it.", flush=True)


def open_browser(addresses: Addresses, keys: Keys) -> None:
    # Without a desktop, Python would start a text browser over our own output.
    desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if desktop and sys.stdout.isatty():
        link = addresses.own + keys.table_page
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
