package org.choreogate.odehost;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.net.URI;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.cxf.BusFactory;
import org.apache.cxf.bus.CXFBusFactory;

/**
 * Runs ODE on the deployment folder that is the first argument. Requests for a path that no process serves go on to the
 * origin that is the second. It prints {@code listening PORT} and then the lines of the {@link Journal}.
 *
 * <p>Each line of standard input is an origin that processes may call, and they can call no other. The JVM ends with its
 * input, and so never outlives the test that started it.
 */
public final class OdeHost {
    private OdeHost() {}

    public static void main(String[] arguments) {
        try {
            run(new File(arguments[0]), URI.create(arguments[1]));
        } catch (Exception | LinkageError e) {
            Journal.trouble("the engine", e);
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    private static void run(File folder, URI partners) throws Exception {
        // ODE needs Spring on the class path, and CXF would otherwise start it.
        BusFactory.setDefaultBus(new CXFBusFactory().createBus());
        SoapClient client = new SoapClient();
        client.allow(partners);
        Engine engine = new Engine();
        Bindings bindings = new Bindings(engine, client);
        Journal.print("listening", SoapServer.start(new Inbound(engine, bindings, client, partners)));
        engine.start(bindings, folder);
        var unused = Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(new DeploymentFolder(folder, engine), 0, 50, TimeUnit.MILLISECONDS);
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .map(URI::create)
                .forEach(client::allow);
    }
}
