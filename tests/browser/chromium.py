from scoresheet.checkout import find_chromium

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def launch_options():
    """Without a Chromium on the path, Playwright uses its own."""
    return {"executable_path": find_chromium()}
