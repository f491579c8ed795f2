"""A model-written solution to the rat lab."""

from rat import Rat


def show(maze: list[list[str]]) -> None:
    for row in maze:
        print(" ".join(row))


def main() -> None:
    name = input("Please enter the name of the file: ")
    with open(name) as file:
        size = int(file.readline())
        maze = [file.readline().split() for _ in range(size)]
    rat = Rat(maze[-1].index("X"), size - 1)
    while maze[rat.y][rat.x] != "D":
        maze[rat.y][rat.x] = "*"
        rat.step(maze)
    maze[rat.y][rat.x] = "&"
    print("Munch! Munch! Munch!")
    show(maze)


main()
