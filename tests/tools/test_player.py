"""Works the player of a report in Chromium. The browser fixture fails on any console error."""

import json

import h5py
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.support.ui import Select, WebDriverWait

from player import Player

BLUE, GREEN, ORANGE, RED = 0x0072B2, 0x009E73, 0xE69F00, 0xFF0000
NAMES = ["<script>alert(1)</script>", "</script><!--<script>", "=1+1", '"&amp;\u2028é']


def open_scenario(throng, browser, scenario, *arguments):
    (throng.folder / "s.json").write_text(json.dumps(scenario))
    return Player(throng, browser, "s.json", *arguments)


@pytest.fixture
def walker(throng, browser):
    """It goes 10 m east at map coordinates, to the north of a wall."""
    x, y = 5e5, 5e6
    agent = {"name": "Ann", "color": "#f00", "position": [x, y], "goal": [x + 10, y]}
    wall = {"polygon": [[x, y - 4], [x + 10, y - 4]]}
    return open_scenario(throng, browser, {"agents": [agent], "obstacles": [wall]}, "--steps", 120)


def test_it_plays_to_the_end_and_scrubs(walker):
    assert walker.text("clock").startswith("0.0 of 12.0 s · 0 arrived")
    assert not walker.part("thinned").is_displayed()
    count, x, y = walker.blot(BLUE)
    assert count > 100 and x < -100 and y < 0
    Select(walker.part("speed")).select_by_value("50")
    walker.part("play").click()
    WebDriverWait(walker.browser, 30).until(lambda _: walker.text("clock").startswith("12.0 of 12.0 s · 1 arrived"))
    assert walker.text("play") == "Play" and walker.blot(BLUE)[0] == 0
    assert walker.blot(GREEN)[1:] == pytest.approx([-x, y], abs=12)

    walker.part("scrub").send_keys(Keys.HOME, *[Keys.RIGHT] * 30)
    walker.press(".", ".", ",")
    assert walker.text("clock").startswith("3.1 of")
    assert "at (500003.10, 5000000.00) m · velocity (1.00, 0.00) m/s" in walker.find("Ann")


def test_only_the_vehicle_has_a_front(throng, browser):
    plain = {"position": [0, 0], "pref_velocity": [0, 1]}
    vehicle = {"position": [3, 0], "pref_velocity": [0, 1], "heading": 1.57, "motion": "unicycle"}
    player = open_scenario(throng, browser, {"agents": [plain, vehicle]}, "--steps", 1)
    count, x, _ = player.blot(0)
    _, middle, _ = player.blot(BLUE)
    radius = (player.blot(BLUE)[0] / 2 / 3.14) ** 0.5
    assert count > 20 and x - middle == pytest.approx(3 * radius, rel=0.1)


def test_it_zooms_pans_and_picks(walker):
    count, x, y = walker.blot(BLUE)
    walker.point_at(x, y).click().perform()
    assert walker.text("picked").startswith("Ann (id 0) · under way")
    walker.point_at(x + 200, y).click().perform()
    assert walker.text("picked") == ""

    origin = ScrollOrigin.from_element(walker.canvas, round(x), round(y))
    ActionChains(walker.browser).scroll_from_origin(origin, 0, 347).perform()
    smaller, *place = walker.blot(BLUE)
    assert smaller == pytest.approx(count / 4, rel=0.1) and place == pytest.approx([x, y], abs=2)
    walker.point_at(0, 0).click_and_hold().move_by_offset(60, 40).release().perform()
    walker.press(Keys.LEFT)
    assert walker.blot(BLUE)[1:] == pytest.approx([x + 90, y + 40], abs=2)
    walker.press("0")
    assert walker.blot(BLUE) == pytest.approx([count, x, y], abs=2)

    walker.part("own-colors").click()
    assert walker.blot(RED)[0] == pytest.approx(count, abs=2)
    walker.press("n")
    walker.part("follow").click()
    assert walker.blot(RED)[1:] == pytest.approx([0, 0], abs=2)


def test_a_picked_agent_has_its_trail(walker):
    walker.press(Keys.END)
    before = walker.blot(0)[0]
    walker.press("n")
    count, x, _ = walker.blot(0)
    assert count - before > 500 and abs(x) < 100


def test_a_contact_with_a_wall_is_counted(throng, browser):
    agent, wall = {"position": [0, 0], "pref_velocity": [1, 0]}, {"polygon": [[2, -1], [2, 1]]}
    scenario = {"algorithm": "none", "agents": [agent], "obstacles": [wall]}
    player = open_scenario(throng, browser, scenario, "--steps", 20)
    player.press(Keys.END, "n")
    assert player.text("clock").endswith(" · 1 contact") and "has had a contact" in player.text("picked")


def test_names_stay_text(throng, browser):
    agents = [{"name": name, "color": name, "position": [3 * i, 0], "goal": [3 * i, 2]} for i, name in enumerate(NAMES)]
    player = open_scenario(throng, browser, {"agents": agents, "events": {}})
    for i, name in enumerate(NAMES):
        player.press("n")
        player.settle()
        assert player.part("picked").get_attribute("textContent").startswith(f"{name} (id {i})")
    assert player.find("=1+1").startswith("=1+1 (id 2)")
    assert player.find("7") == "No such agent is shown."


def test_space_turns(throng, browser):
    scenario = {
        "dimensions": 3,
        "agents": [{"position": [4, 0, 1], "pref_velocity": [0, 0, 0]}],
        "objects": [{"position": [-4, 0, -1], "half_extents": [1, 1, 1]}],
        "obstacles": [{"sphere": {"center": [0, 5, 0], "radius": 1}}, {"box": {"min": [0, -5, 0], "max": [1, -4, 1]}}],
    }
    player = open_scenario(throng, browser, scenario, "--steps", 3)
    _, x, _ = player.blot(BLUE)
    # Half a turn.
    player.point_at(-262, 0).click_and_hold().move_by_offset(524, 0).release().perform()
    _, turned, y = player.blot(BLUE)
    assert x > 50 and turned == pytest.approx(-x, abs=3)
    player.point_at(turned, y).click().perform()
    assert "at (4.00, 0.00, 1.00) m" in player.text("picked")


def test_soccer_has_teams_and_a_score(throng, browser):
    player = Player(throng, browser, "soccer", "--set", "matches=1", "--every", 5)
    assert player.blot(BLUE)[1] < 0 < player.blot(ORANGE)[1]
    player.press(Keys.END)
    with h5py.File(throng.folder / "a b/trajectories.h5") as f:
        assert f"home {f['frames/home_goals'][-1]} : {f['frames/away_goals'][-1]} away" in player.text("clock")
    assert player.find("away-1").startswith("away-1 (id 11) · keeper")


def test_a_large_recording_is_thinned_and_says_so(throng, browser):
    player = Player(throng, browser, "crowd", "--agents", 30000, "--steps", 101)
    assert "15,000 of 30,000 agents and 52 of 102 recorded frames" in player.text("thinned")
    assert player.blot(BLUE)[0] > 10000
    player.press(Keys.END)
    with h5py.File(throng.folder / "a b/trajectories.h5") as f:
        x, y = f["agents/position"][-1, 29998]
    assert f"at ({x:.2f}, {y:.2f}) m" in player.find("29998")


def test_a_run_without_steps_or_agents(throng, browser):
    player = open_scenario(throng, browser, {"agents": []}, "--steps", 0)
    player.press(" ", "n", "p", "+", ".")
    assert player.text("clock").startswith("0.00 of") and player.text("picked") == ""
