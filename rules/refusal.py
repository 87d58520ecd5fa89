class Refusal(Exception):
    """A command that cannot be carried out. The code and facts are put into words for whoever asked."""

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code, facts)
        self.code = code
        self.facts = facts
