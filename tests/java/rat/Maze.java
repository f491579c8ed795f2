// A model-written solution to the rat lab, in the shape of the handout's starter code.
import java.io.*;
import java.util.*;

public class Maze {
    static String[][] maze;
    static int size;

    public static void main(String[] args) throws Exception {
        Scanner keyboard = new Scanner(System.in);
        System.out.println("Welcome to the Maze Runner!");
        System.out.print("Please enter the name of the file: ");
        String name = keyboard.nextLine();
        read(name);
        int start = 0;
        for (int x = 0; x < size; x++) {
            if (maze[size - 1][x].equals("X")) start = x;
        }
        Rat rat = new Rat(start, size - 1);
        while (!maze[rat.getY()][rat.getX()].equals("D")) {
            int x = rat.getX(), y = rat.getY();
            maze[y][x] = "*";
            if (open(maze[y - 1][x])) rat.moveUp();
            else if (open(maze[y][x - 1])) rat.moveLeft();
            else if (open(maze[y][x + 1])) rat.moveRight();
            else if (open(maze[y + 1][x])) rat.moveDown();
        }
        maze[rat.getY()][rat.getX()] = "&";
        System.out.println("Munch! Munch! Munch!");
        print();
    }

    static void read(String name) throws FileNotFoundException {
        Scanner file = new Scanner(new File(name));
        size = file.nextInt();
        file.nextLine();
        maze = new String[size][size];
        for (int y = 0; y < size; y++) {
            maze[y] = file.nextLine().split(" ");
        }
    }

    static boolean open(String cell) {
        return cell.equals("X") || cell.equals("D");
    }

    static void print() {
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                System.out.print(maze[row][column] + " ");
            }
            System.out.println();
        }
    }
}
