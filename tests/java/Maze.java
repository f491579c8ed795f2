// A model-written solution to the rat lab.
import java.io.File;
import java.io.FileNotFoundException;
import java.util.Scanner;

public class Maze {
    private static final int[][] MOVES = {{-1, 0}, {0, -1}, {0, 1}, {1, 0}};

    public static void main(String[] args) throws FileNotFoundException {
        System.out.print("Welcome to the Maze Runner!\n\nPlease enter the name of the file: ");
        char[][] grid = read(new Scanner(System.in).nextLine());
        int y = grid.length - 1;
        int x = new String(grid[y]).indexOf('X');
        while (grid[y][x] != 'D') {
            grid[y][x] = '*';
            int[] move = choose(grid, y, x);
            y += move[0];
            x += move[1];
        }
        grid[y][x] = '&';
        System.out.println("\nMunch! Munch! Munch!\n\nMaze:");
        for (char[] row : grid) {
            System.out.println(String.join(" ", new String(row).split("")));
        }
    }

    private static char[][] read(String name) throws FileNotFoundException {
        Scanner file = new Scanner(new File(name));
        int size = file.nextInt();
        char[][] grid = new char[size][size];
        for (char[] row : grid) {
            for (int x = 0; x < size; x++) {
                row[x] = file.next().charAt(0);
            }
        }
        return grid;
    }

    private static int[] choose(char[][] grid, int y, int x) {
        for (int[] move : MOVES) {
            int row = y + move[0];
            if (row < grid.length && "XD".indexOf(grid[row][x + move[1]]) >= 0) {
                return move;
            }
        }
        throw new IllegalStateException("cornered");
    }
}
