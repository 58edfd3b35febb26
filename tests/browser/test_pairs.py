from playwright.sync_api import expect

from tests.browser.dragging import cluster, drag, entity, side


def test_dragging_and_sliding_change_the_pairs_and_the_matches(lab):
    explorer = lab.explorer("PairsExplorer", "p=0.79")
    caption, a = explorer.locator(".wb-caption"), side(explorer, "A")
    expect(caption).to_contain_text("2 GOOD, 0 OK")
    explorer.get_by_role("slider").press("ArrowRight")
    expect(caption).to_contain_text("1 GOOD, 1 OK")
    expect(explorer.get_by_role("img", name="Matches at p = 0.8")).to_contain_text("OK 0.80")
    drag(entity(a, "e"), cluster(a, "2"))
    expect(caption).to_contain_text("precision is 21/21 = 1.000")
    expect(explorer.get_by_role("img", name="Pairs of entities")).to_contain_text("TP 21")
