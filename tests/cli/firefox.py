"""A headless Firefox, driven by its own protocol, Marionette, since Debian has no geckodriver."""

import json
import os
import socket
import subprocess
import time

from browser import program

# With no names resolved, it reaches nothing but the loopback address.
PREFERENCES = {
    "marionette.port": 0, "network.dns.disabled": True, "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False, "network.connectivity-service.enabled": False,
    "network.proxy.type": 0, "dom.push.connection.enabled": False, "app.normandy.enabled": False,
    "app.update.disabledForTesting": True, "extensions.update.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False, "browser.newtabpage.enabled": False,
    "datareporting.healthreport.uploadEnabled": False, "browser.region.network.url": "",
    "services.settings.server": "data:,#remote-settings-dummy/v1", "browser.startup.page": 0,
    "browser.safebrowsing.update.enabled": False, "media.gmp-manager.updateEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


class Firefox:
    def __init__(self, profile):
        (profile / "user.js").write_text("".join(
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items()))
        self.port_file = profile / "MarionetteActivePort"
        self.process = subprocess.Popen(
            [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile",
             profile], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            env=os.environ | {"HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"})

    def __enter__(self):
        try:
            while not (self.port_file.exists() and self.port_file.read_text()):
                assert self.process.poll() is None, "Firefox did not start"
                time.sleep(0.1)
            address = ("127.0.0.1", int(self.port_file.read_text()))
            with socket.create_connection(address, 200) as connection:
                self.stream = connection.makefile("rwb")
            self.receive()
            self.call("NewSession", timeouts={"implicit": 60_000})
        except BaseException:
            self.process.kill()
            raise
        return self

    def __exit__(self, *_):
        self.stream.close()
        self.process.terminate()
        self.process.wait()

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert error is None, error
        return result.get("value")

    def find(self, selector):
        """Waits for the element."""
        (element,) = self.call("FindElement", using="css selector", value=selector).values()
        return element

    def click(self, element):
        self.call("ElementClick", id=element)

    def text(self, element):
        return self.call("GetElementText", id=element)
