"""A part of a model-written solution to the rat lab."""


class Rat:
    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y

    def step(self, maze: list[list[str]]) -> None:
        for across, down in [(0, -1), (-1, 0), (1, 0), (0, 1)]:
            if maze[self.y + down][self.x + across] in "XD":
                self.x += across
                self.y += down
                return
