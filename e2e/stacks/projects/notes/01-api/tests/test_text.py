from app.text import title_of


def test_title_is_the_first_line() -> None:
    assert title_of(" Milk\nand eggs") == "Milk"
