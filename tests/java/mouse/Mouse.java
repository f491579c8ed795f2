// A model-written solution to the mouse lab, in the shape of the handout's starter code.
public class Mouse {
    static final String[] HEADINGS = {"north", "east", "south", "west"};
    static final int[] DOWN = {-1, 0, 1, 0};
    static final int[] ACROSS = {0, 1, 0, -1};
    int row, column, heading;

    Mouse(int row, int column, String name) {
        this.row = row;
        this.column = column;
        for (int i = 0; i < 4; i++) {
            if (HEADINGS[i].equals(name)) heading = i;
        }
    }

    boolean canMove(char[][] grid, int way) {
        return grid[row + DOWN[way]][column + ACROSS[way]] != '#';
    }

    void turnRight() { heading = (heading + 1) % 4; }
    void turnLeft() { heading = (heading + 3) % 4; }

    void move(char[][] grid) {
        row += DOWN[heading];
        column += ACROSS[heading];
        grid[row][column] = '.';
    }
}
