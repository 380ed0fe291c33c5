// A right solution of Letters, in a file that is not named after its class.
import java.util.Scanner;

public class Walker {
    static char[][] grid;

    static int longest(int row, int col, int seen) {
        if (row < 0 || row >= grid.length || col < 0 || col >= grid[0].length) return 0;
        int now = seen | 1 << grid[row][col] - 'A';
        if (now == seen) return 0;
        int vertical = Math.max(longest(row - 1, col, now), longest(row + 1, col, now));
        return 1 + Math.max(vertical, Math.max(longest(row, col - 1, now), longest(row, col + 1, now)));
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        grid = new char[input.nextInt()][];
        input.nextInt();
        for (int row = 0; row < grid.length; row++) grid[row] = input.next().toCharArray();
        System.out.println(longest(0, 0, 0));
    }
}
