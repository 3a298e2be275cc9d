<#import "layout.ftlh" as ui>
<#import "findings.ftlh" as findings>
<#import "partners.ftlh" as partners>
<@ui.page "${name} in ${environment}">
<h1>${name}</h1>
<h2>Versions</h2>
<div class="wide"><table id="versions">
<thead><tr><th>Version</th><th>State</th><th>Verdict</th><th>Archive</th><th>By</th><th>When</th><th></th></tr></thead>
<#list history as entry>
<tr><td><a href="/environments/${environment}/decisions/${entry.decision}">Version ${entry.version}</a></td>
<td>${entry.state}<#if (entry.instances > 0)>, with ${entry.instances} running</#if><#if (entry.conversations > 0)>, in ${entry.conversations} open conversation<#if (entry.conversations > 1)>s</#if></#if></td>
<td><@ui.badge entry.verdict/></td><td><code title="SHA-256 ${entry.digest}">${entry.digest[0..11]}</code></td><td>${entry.actor}</td><td><@ui.when entry.time/></td>
<td><#if mayDeploy>
<#assign live = entry.state == "live">
<details><summary>${live?then("Retire", "Roll back")}</summary><@ui.form "/upload"><input type="hidden" name="environment" value="${environment}">
<#if live><button name="retire" value="${name}">Retire ${name}</button><#else><button name="rollback" value="${name}:${entry.version}">Make version ${entry.version} live again</button></#if>
</@ui.form></details></#if></td></tr>
</#list>
</table></div>
<#if (history?last.version > 1)><p><a href="?below=${history?last.version?c}">Older versions</a></p></#if>
<h2>Findings of version ${history[0].version}</h2>
<@findings.all decision/>
<h2>Partners</h2>
<@partners.show map name/>
<h2>Decisions</h2>
<@ui.history decisions/>
<@ui.older decisions/>
</@ui.page>
