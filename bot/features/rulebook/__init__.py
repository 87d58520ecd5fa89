"""The rules in words, for `/rules` and the docs: what each book says, and what we ruled where it does not."""
