"""A fight with a seat in Firefox, at this computer's own network address.

There, unlike on localhost, a page is no secure context, and so has fewer of the browser's features.
"""

import shutil
from contextlib import closing
from ipaddress import ip_address

import pytest

from ledger.web import network
from tests.web import serving
from tests.web.conftest import require

# With no DNS and no proxy, it reaches only the address that it is given. The rest keeps it to few processes.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "dom.ipc.processPrelaunch.enabled": False,
    "dom.ipc.processCount.webIsolated": 1,
    "extensions.webextensions.remote": False,
}


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "firefox-esr")
    from marionette_driver.marionette import Marionette

    files = {"workspace": str(tmp_path), "gecko_log": str(tmp_path / "firefox.log")}
    driver = Marionette(bin=program, port=0, headless=True, prefs=PREFERENCES, **files)
    try:
        driver.start_session()
        driver.timeout.implicit = serving.PATIENCE
        yield driver
    finally:
        driver.cleanup()


class Tab:
    def __init__(self, driver, handle, address):
        self.driver, self.handle = driver, handle
        driver.switch_to_window(handle)
        driver.navigate(address)

    def find(self, path):
        if self.driver.current_window_handle != self.handle:
            self.driver.switch_to_window(self.handle)
        return self.driver.find_element("xpath", f"{path}[not(ancestor::*[@hidden or @inert])]")

    def press(self, *names):
        for name in names:
            self.find(f'//button[not(@disabled)][starts-with(normalize-space(), "{name}")]').click()
        return self

    def fill(self, boxes):
        for label, text in boxes.items():
            self.find(f'//input[@aria-label="{label}" or ../span="{label}"]').send_keys(text)
        return self

    def sees(self, text):
        self.find(f'//*[normalize-space()="{text}"]')
        return self


@pytest.mark.browser
@pytest.mark.filterwarnings("ignore::DeprecationWarning:mozrunner")
def test_a_fight_with_a_seat(firefox, path, terminal):
    own = next((each for each in network._own_addresses() if not ip_address(each).is_loopback), None)
    if own is None:
        pytest.skip("this computer has no network address")
    terminal("encounter Ford rules=srd52", "add Ana hp=20 ac=15 pc", "add Orc hp=9 ac=10 init=4", "weapon ana,orc mace")
    with closing(serving.InThisProcess(own)) as listener, listener.serving(path) as server:
        table = Tab(firefox, firefox.current_window_handle, server.gm)
        table.press("Show it to the players", "Players", "Give a seat")
        link = table.find('//a[contains(@href, "/seat")]').text
        ana = Tab(firefox, firefox.open("tab")["handle"], link)
        assert firefox.execute_script("return [location.hostname, window.isSecureContext]") == [own, False]
        ana.press("Give initiative").fill({"Initiative": "3"}).press("Send to the GM")
        table.press("Accept").sees("from Ana's seat").press("Start round 1", "Confirm")
        table.press("Mace").fill({"Orc's d20": "19", "Damage": "5"}).press("Confirm").sees("15/20 HP").press(
            "Next turn"
        )
        ana.sees("Ana's turn").press("Mace").fill({"Ana's total": "14", "Damage": "9"}).press("Send to the GM")
        table.press("Accept").sees("0/9 HP").press("End the fight", "Confirm").sees("The fight is over")
        ana.sees("The fight is over")
    assert {name: each["hp"] for name, each in terminal()["creatures"].items()} == {"Ana": 15, "Orc": 0}
