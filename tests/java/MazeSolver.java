// A model-written solution to the mouse lab.
package edu.lab;

import java.io.File;
import java.io.FileNotFoundException;
import java.util.List;
import java.util.Scanner;

public class MazeSolver {
    private static final int[] DOWN = {-1, 0, 1, 0};
    private static final int[] RIGHT = {0, 1, 0, -1};

    public static void main(String[] args) throws FileNotFoundException {
        Scanner file = new Scanner(new File(args[0]));
        char[][] grid = new char[file.nextInt()][file.nextInt()];
        int row = file.nextInt();
        int column = file.nextInt();
        int heading = List.of("north", "east", "south", "west").indexOf(file.next());
        int exitRow = file.nextInt();
        int exitColumn = file.nextInt();
        file.nextLine();
        for (char[] cells : grid) {
            file.nextLine().getChars(0, cells.length, cells, 0);
        }
        while (row != exitRow || column != exitColumn) {
            int right = (heading + 1) % 4;
            if (grid[row + DOWN[right]][column + RIGHT[right]] != '#') {
                heading = right;
            } else if (grid[row + DOWN[heading]][column + RIGHT[heading]] == '#') {
                heading = (heading + 3) % 4;
                continue;
            }
            row += DOWN[heading];
            column += RIGHT[heading];
            grid[row][column] = ':';
        }
        for (char[] cells : grid) {
            System.out.println(cells);
        }
    }
}
