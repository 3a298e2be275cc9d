<#import "layout.ftlh" as ui>
<#import "partners.ftlh" as partners>
<@ui.page environment>
<h1>${environment}</h1>
<p><a href="/environments/${environment}/violations">Live violations</a> · <a href="/environments/${environment}/decisions">All decisions</a> · <a href="/environments/${environment}/reports/index.html">Reports for partners</a></p>
<#if settings.mode != "enforce"><p class="card banner annotate">This environment only annotates: a change is admitted whatever its verdict.</p></#if>
<#list deliveries as entry>
<p class="card banner error">${entry.name} has not reached the ${entry.channel} since <@ui.when entry.time/>, and is tried again: ${entry.error}</p>
</#list>
<h2>Live deployments</h2>
<#if (settings.deployments > 15) || find?has_content><form><p><input name="find" value="${find}" aria-label="Part of a name" placeholder="Part of a name"> <button>Find</button></p></form></#if>
<#list deployments>
<div class="wide"><table id="live">
<thead><tr><th>Name</th><th>Version</th><th>Verdict</th><th>Outcome</th><th>By</th><th>When</th></tr></thead>
<#items as entry>
<tr><td><a href="/environments/${environment}/deployments/${entry.name}">${entry.name}</a></td><td>${entry.version}</td><td><@ui.badge entry.verdict/></td><td><@ui.outcome entry.admission/></td><td>${entry.actor}</td><td><@ui.when entry.time/></td></tr>
</#items>
</table></div>
<#else>
<p class="soft">None.</p>
</#list>
<#if (unlisted > 0)><p class="soft">And ${unlisted} more, which you can find by name.</p></#if>
<h2>Who calls whom</h2>
<@partners.show map/>
<#if decisions?has_content><h2>Latest decisions</h2><@ui.history decisions/></#if>
<#list waivers>
<h2 id="waivers">Waivers</h2>
<div class="wide"><table>
<thead><tr><th>Number</th><th>Covers</th><th>Owner</th><th>Reason</th><th>Last day</th></tr></thead>
<#items as entry>
<tr><td>${entry.id}</td><td>${entry.rule} <code>${entry.fingerprint}</code></td><td>${entry.owner}</td><td>${entry.reason}</td><td>${entry.expires}<#if entry.waiver().hasExpired(today)> <@ui.badge "expired"/></#if></td></tr>
</#items>
</table></div>
</#list>
</@ui.page>
