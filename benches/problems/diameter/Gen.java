import java.util.*;

public class Gen {
    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]) * 0x9E3779B97F4A7C15L);
        StringBuilder out = new StringBuilder();
        int n = 2000;
        List<Integer> names = new ArrayList<>();
        for (int i = 1; i <= n; i++) names.add(i);
        Collections.shuffle(names, random);
        out.append(n).append('\n');
        for (int i = 1; i < n; i++) out.append(names.get(i)).append(' ').append(names.get(random.nextInt(i))).append('\n');
        System.out.print(out);
    }
}
