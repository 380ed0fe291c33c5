import java.util.*;

public class Gen {
    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]) * 0x9E3779B97F4A7C15L);
        StringBuilder out = new StringBuilder();
        int side = 30;
        List<Character> cells = new ArrayList<>(List.of('S', 'T'));
        while (cells.size() < side * side) cells.add(random.nextInt(4) == 0 ? '#' : '.');
        Collections.shuffle(cells, random);
        out.append(side).append(' ').append(side).append('\n');
        for (int i = 0; i < side * side; i++) out.append(cells.get(i)).append(i % side == side - 1 ? "\n" : "");
        System.out.print(out);
    }
}
