from playwright.sync_api import expect


def test_sliding_a_classifier_out_of_the_shaded_area_ends_the_conflict(lab):
    explorer = lab.explorer("ConflictExplorer", "tpr_b=0.87")
    caption, picture = explorer.locator(".wb-caption"), explorer.locator("img")
    expect(caption).to_contain_text("F1 prefers B and φ prefers A: a conflict")
    before = picture.get_attribute("src")
    explorer.get_by_role("slider").nth(2).press("ArrowLeft")
    expect(caption).to_contain_text("F1 prefers A and φ prefers A: no conflict")
    expect(explorer.get_by_role("row").filter(has_text="F1")).to_contain_text("0.796")
    assert picture.get_attribute("src") != before
