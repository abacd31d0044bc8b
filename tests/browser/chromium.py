import os
import shutil

from tests.server import TABLE_HOST

NAMES = ("chromium", "chromium-browser", "google-chrome")
# The same engine with no window around it, at half the cost. Benchmarks time the whole browser.
HEADLESS_SHELL = "chromium-headless-shell"
AT_THE_TABLE = f"--host-resolver-rules=MAP {TABLE_HOST} 127.0.0.1"
NO_NETWORK = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# Each window would load two pages of its own for the address bar, which doubles its cost.
UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"]
# Chromium reads only the last `--disable-features`, so ours must repeat Playwright's.
PLAYWRIGHTS_FEATURES = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning",
]


def find_chromium(*preferred):
    named = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else [*preferred, *NAMES]
    return next(filter(None, map(shutil.which, named)), None)


def launch(playwright, program):
    without = "--disable-features=" + ",".join(UNUSED_FEATURES + PLAYWRIGHTS_FEATURES)
    arguments = [*NO_NETWORK, AT_THE_TABLE, without]
    return playwright.chromium.launch(executable_path=program, args=arguments)
