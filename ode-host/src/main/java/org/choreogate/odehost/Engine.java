package org.choreogate.odehost;

import java.io.File;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.transaction.TransactionManager;
import javax.xml.namespace.QName;
import org.apache.commons.dbcp.managed.BasicManagedDataSource;
import org.apache.ode.bpel.engine.BpelServerImpl;
import org.apache.ode.bpel.iapi.BpelEngine;
import org.apache.ode.bpel.iapi.ProcessConf;
import org.apache.ode.bpel.iapi.ProcessStoreEvent;
import org.apache.ode.bpel.iapi.Scheduler;
import org.apache.ode.bpel.memdao.BpelDAOConnectionFactoryImpl;
import org.apache.ode.dao.jpa.BPELDAOConnectionFactoryImpl;
import org.apache.ode.il.EmbeddedGeronimoFactory;
import org.apache.ode.il.config.OdeConfigProperties;
import org.apache.ode.scheduler.simple.JdbcDelegate;
import org.apache.ode.scheduler.simple.SimpleScheduler;
import org.apache.ode.store.ProcessStoreImpl;
import org.h2.jdbcx.JdbcDataSource;
import org.jspecify.annotations.Nullable;

/** ODE's runtime, store and scheduler, with their tables in memory. */
final class Engine {
    /** The tables that ODE's entities do not describe. */
    private static final String SCHEMA =
            """
            create table ODE_SCHEMA_VERSION as select 6 as version;
            create table ODE_JOB (
                jobid varchar primary key, nodeid varchar, ts bigint, scheduled int, transacted int, inMem int,
                retryCount int, type varchar, processId varchar, instanceId bigint, mexId varchar, channel varchar,
                correlatorId varchar, correlationKeySet varchar, detailsExt blob)
            """;

    /** With more than one, ODE sometimes misses a message that races its receive. */
    private final ExecutorService worker = Executors.newSingleThreadExecutor();

    private final TransactionManager transactions = new EmbeddedGeronimoFactory().getTransactionManager();
    private final BasicManagedDataSource database = inMemory(transactions);
    private final SimpleScheduler scheduler = new SimpleScheduler("host", new JdbcDelegate(database), new Properties());
    private final BpelServerImpl server = new BpelServerImpl();
    private volatile @Nullable ProcessStoreImpl store;

    private static BasicManagedDataSource inMemory(TransactionManager transactions) {
        BasicManagedDataSource database = new BasicManagedDataSource();
        database.setTransactionManager(transactions);
        database.setDriverClassName("org.h2.Driver");
        database.setUrl("jdbc:h2:mem:ode;DB_CLOSE_DELAY=-1;MVCC=TRUE;LOCK_TIMEOUT=120000");
        return database;
    }

    void start(Bindings bindings, File folder) throws SQLException {
        server.setDaoConnectionFactory(openDatabase());
        scheduler.setTransactionManager(transactions);
        scheduler.setExecutorService(worker);
        scheduler.setJobProcessor(server);
        server.setScheduler(scheduler);
        server.setInMemDaoConnectionFactory(new BpelDAOConnectionFactoryImpl(scheduler));
        server.setEndpointReferenceContext(bindings);
        server.setMessageExchangeContext(bindings);
        server.setBindingContext(bindings);
        server.setConfigProperties(new Properties());
        server.init();
        server.registerBpelEventListener(new Journal());

        store = new ProcessStoreImpl(bindings, null, "jpa", new OdeConfigProperties(new Properties(), ""), true);
        store.setDeployDir(folder);
        store.registerListener(this::follow);
        server.start();
        scheduler.start();
    }

    private BPELDAOConnectionFactoryImpl openDatabase() throws SQLException {
        JdbcDataSource unmanaged = new JdbcDataSource();
        unmanaged.setURL(database.getUrl());
        try (Connection connection = unmanaged.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(SCHEMA);
        }
        BPELDAOConnectionFactoryImpl connections = new BPELDAOConnectionFactoryImpl();
        connections.setDataSource(database);
        connections.setTransactionManager(transactions);
        Properties settings = new Properties();
        settings.put("openjpa.jdbc.SynchronizeMappings", "buildSchema(ForeignKeys=false)");
        settings.put("openjpa.ConnectionFactory2", unmanaged);
        connections.init(settings);
        return connections;
    }

    /** A retired version starts no more instances, and stays for those that it has. */
    private void follow(ProcessStoreEvent event) {
        if (event.type == ProcessStoreEvent.Type.ACTVIATED || event.type == ProcessStoreEvent.Type.RETIRED) {
            server.unregister(event.pid);
            server.register(configuration(event.pid));
        }
    }

    /** Retires the units whose names differ only in the number at their end. */
    void deploy(File unit) {
        Objects.requireNonNull(store).deploy(unit);
    }

    ProcessConf configuration(QName process) {
        return Objects.requireNonNull(store).getProcessConfiguration(process);
    }

    /** For use in a transaction. */
    BpelEngine runtime() {
        return server.getEngine();
    }

    /** Runs a transaction on the engine's one worker, and waits for it. */
    <T> T transaction(Callable<T> work) throws Exception {
        return worker.submit(() -> scheduler.execTransaction(work)).get();
    }

    /** Runs the action once the current transaction has committed. */
    void afterCommit(Runnable action) {
        scheduler.registerSynchronizer(new Scheduler.Synchronizer() {
            @Override
            public void afterCompletion(boolean success) {
                if (success) {
                    action.run();
                }
            }

            @Override
            public void beforeCompletion() {}
        });
    }
}
