import java.util.*;

public class Gen {
    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]) * 0x9E3779B97F4A7C15L);
        StringBuilder out = new StringBuilder();
        int n = 5000, q = 3000;
        out.append(n).append(' ').append(q).append('\n');
        for (int i = 2; i <= n; i++) out.append(1 + random.nextInt(i - 1)).append(i < n ? ' ' : '\n');
        for (int i = 0; i < q; i++) out.append(1 + random.nextInt(n)).append(' ').append(1 + random.nextInt(n)).append('\n');
        System.out.print(out);
    }
}
