import java.sql.*;

/** Derby on a folder. It compiles each statement to a class, in a loader of its own. */
public class Embedded {
    public static void main(String[] arguments) throws SQLException {
        System.setProperty("derby.system.home", arguments[0]);
        try (Connection connection = DriverManager.getConnection("jdbc:derby:shop;create=true");
                Statement statement = connection.createStatement()) {
            statement.execute("create table item(id int primary key, name varchar(20))");
            for (int id = 1; id <= 20; id++) statement.execute("insert into item values (" + id + ", 'kind " + id % 3 + "')");
            ResultSet rows = statement.executeQuery("select name, sum(id) from item group by name order by 1");
            while (rows.next()) System.out.println(rows.getString(1) + " " + rows.getInt(2));
        }
        try {
            DriverManager.getConnection("jdbc:derby:;shutdown=true");
        } catch (SQLException farewell) {
            System.out.println(farewell.getMessage());
        }
    }
}
