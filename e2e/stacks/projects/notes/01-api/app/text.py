def title_of(text: str) -> str:
    return text.strip().splitlines()[0]
