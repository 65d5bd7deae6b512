// Waits for the reply to a query that it never flushed.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;

public class Stall {
    public static void main(String[] arguments) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        in.readLine();
        out.println(1);
        System.err.println("stalled at ".concat(Long.toString(System.currentTimeMillis())));
        in.readLine();
    }
}
