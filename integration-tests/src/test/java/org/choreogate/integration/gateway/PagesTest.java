package org.choreogate.integration.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.choreogate.integration.builder.Family;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** The pages in headless Chromium. The screenshots stay in target/screenshots. */
class PagesTest {
    private static final Path SCREENSHOTS = Path.of("target/screenshots");

    private ChromeDriver browser;

    @BeforeEach
    void open(@TempDir Path profile) {
        ChromeOptions options = new ChromeOptions()
                .setBinary(TestGateway.program("chromium").toFile())
                .addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update")
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .addArguments("--window-size=1200,1300", "--user-data-dir=" + profile);
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(
                                TestGateway.program("chromedriver").toFile())
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
    }

    @AfterEach
    void close() {
        if (browser != null) {
            browser.quit();
        }
    }

    @Test
    void aUserLogsInUploadsReadsWhyItIsBlockedAndWaivesIt(@TempDir Path folder) throws Exception {
        try (Engine engine = new Engine("run");
                TestGateway gateway = engine.gateway(folder.resolve("data"))) {
            Api api = gateway.admin();
            api.deploy("production", "bank", Shops.BANK).is(201);
            api.deploy("production", "shop", Shops.SHOP).is(201);
            api.deploy("production", "bookings", Family.SAGA.sound(3)).is(201);
            Path strict = Files.write(folder.resolve("bank.zip"), Api.zip(Shops.STRICT_BANK));

            browser.get(api.address() + "/upload");
            find("[name=token]").sendKeys("wrong\n");
            assertThat(find("[role=alert]").getText()).contains("not valid");
            look("login");
            find("[name=token]").sendKeys(api.token() + "\n");

            upload(strict, "[name=dry-run]");
            assertThat(find("#outcome").getText()).contains("would be refused", "Checked with shop version 1");
            assertThat(find("article.error svg").getText()).contains("shop", "bank", "open reply");
            look("blocked");

            find("article.error > details:last-child summary").click();
            find("[name=owner]").sendKeys("<b>payments</b>");
            find("[name=reason]").sendKeys("<script>alert(1)</script>");
            browser.executeScript("document.querySelector('[name=expires]').value = '2999-01-01'");
            find("article.error button").click();
            assertThat(find("#waivers + div").getText()).contains("<b>payments</b>", "<script>alert(1)</script>");

            browser.findElement(By.linkText("Upload")).click();
            upload(strict, "#deploy");
            assertThat(find("#outcome").getText()).contains("was admitted");

            browser.findElement(By.linkText("production")).click();
            assertThat(find("#live").getText()).contains("bank 2");
            assertThat(find(".graph .block title").getDomProperty("textContent"))
                    .isEqualTo("shop calls bank: block");
            assertThat(browser.findElements(By.cssSelector(".matrix .pass"))).hasSize(3);
            look("environment");

            browser.findElement(By.linkText("bank")).click();
            find("#versions tr + tr summary").click();
            look("deployment");
            find("[name=rollback]").click();
            assertThat(find("#outcome").getText()).contains("was admitted");
            assertThat(api.live("production")).contains("bank:3");

            Engine.soap(api, "client-shop/shop", "run", "&lt;i>7");
            Engine.soap(api, "bank-shop/bank", "pay", "&lt;i>7");
            TestGateway.await("it is stored", () -> api.get("/api/environments/production/violations")
                    .body()
                    .contains("unexpected-message"));
            browser.findElement(By.linkText("production")).click();
            browser.findElement(By.linkText("Live violations")).click();
            assertThat(find("article").getText()).contains("unexpected-message", "<i>7");
            look("violations");

            browser.findElement(By.linkText("Audit log")).click();
            assertThat(find("table").getText()).contains("waiver-added");
            look("audit");
            browser.findElement(By.linkText("Choreogate")).click();
            look("environments");
            find("header button").click();
            assertThat(find("[name=token]").isDisplayed()).isTrue();
        }
    }

    private void upload(Path archive, String button) throws IOException {
        find("[name=archive]").sendKeys(archive.toString());
        find("[name=environment]").clear();
        find("[name=environment]").sendKeys("production");
        look("upload");
        find(button).click();
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    private void look(String name) throws IOException {
        assertThat(browser.executeScript(
                        "return performance.getEntriesByType('resource').length + document.scripts.length"))
                .isEqualTo(0L);
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }
}
