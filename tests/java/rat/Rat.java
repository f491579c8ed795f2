// A model-written solution to the rat lab, in the shape of the handout's starter code.
public class Rat {
    private int x;
    private int y;

    public Rat(int x, int y) {
        this.x = x;
        this.y = y;
    }

    public int getX() { return x; }
    public int getY() { return y; }

    public void moveUp() { y--; }
    public void moveLeft() { x--; }
    public void moveRight() { x++; }
    public void moveDown() { y++; }
}
