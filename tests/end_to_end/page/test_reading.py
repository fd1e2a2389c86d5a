"""The pages that are only read."""


def test_a_notebook_hides_its_answers(laptop, address):
    page = laptop.new_page()
    page.goto(f"{address}notebooks/02_catching_up.html")
    answer = page.get_by_text("50 ms -> 3")
    assert not answer.is_visible()
    page.locator("details", has=answer).locator("summary").click()
    assert answer.is_visible()


def test_the_slides_turn(laptop, address):
    page = laptop.new_page()
    page.goto(f"{address}docs/slides.html")
    page.keyboard.press("ArrowRight")
    page.wait_for_function("scrollY == innerHeight")
    assert page.locator("kbd", has_text="Test first").count() == 1
