import static org.hamcrest.CoreMatchers.containsString;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import org.junit.*;
import org.junit.rules.TestName;
import org.junit.runner.*;
import org.junit.runner.notification.Failure;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public class UnitTests {
    @Rule
    public TestName name = new TestName();
    @Parameterized.Parameter
    public int number;

    @Parameterized.Parameters(name = "{index}: {0}")
    public static Object[] numbers() {
        return new Object[] {0, 1200};
    }

    @After
    public void announce() {
        System.out.println("ran " + name.getMethodName());
    }

    @Test
    public void isSmall() {
        assertEquals("too large", 0, number / 1000);
    }

    @Test(expected = ArithmeticException.class)
    public void divides() {
        assertThat("" + 1 / number, containsString("1"));
    }

    @Test(timeout = 500)
    public void sleeps() throws InterruptedException {
        Thread.sleep(1000L * number);
    }

    @Ignore
    @Test
    public void later() {}

    public static void main(String[] args) {
        Result result = JUnitCore.runClasses(UnitTests.class);
        System.out.println(result.getRunCount() + " run, " + result.getIgnoreCount() + " ignored");
        for (Failure failure : result.getFailures()) {
            System.out.println(failure.toString().replaceAll("\\s+", " "));
        }
    }
}
