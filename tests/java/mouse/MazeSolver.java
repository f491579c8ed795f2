// A model-written solution to the mouse lab, in the shape of the handout's starter code.
import java.io.*;
import java.util.*;

public class MazeSolver {
    public static void main(String[] args) throws Exception {
        Scanner file = new Scanner(new File(args[0]));
        int rows = file.nextInt(), columns = file.nextInt();
        Mouse mouse = new Mouse(file.nextInt(), file.nextInt(), file.next());
        int exitRow = file.nextInt(), exitColumn = file.nextInt();
        file.nextLine();
        char[][] grid = new char[rows][];
        for (int r = 0; r < rows; r++) grid[r] = file.nextLine().toCharArray();
        grid[mouse.row][mouse.column] = '.';
        while (mouse.row != exitRow || mouse.column != exitColumn) {
            if (mouse.canMove(grid, (mouse.heading + 1) % 4)) {
                mouse.turnRight();
                mouse.move(grid);
            } else if (mouse.canMove(grid, mouse.heading)) {
                mouse.move(grid);
            } else {
                mouse.turnLeft();
            }
        }
        for (char[] cells : grid) System.out.println(cells);
    }
}
