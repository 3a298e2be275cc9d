<#import "layout.ftlh" as ui>
<#import "findings.ftlh" as findings>
<@ui.page decision.summary?cap_first>
<h1>${decision.summary?cap_first}</h1>
<div class="card banner ${decision.verdict}" id="outcome">
<p><@ui.badge decision.verdict/> <strong>This change ${decision.dryRun?then("would be", "was")} <@ui.outcome decision.admission/>.</strong><#if decision.dryRun || !decision.admitted> Nothing in ${environment} has changed.</#if></p>
<#if decision.admission == "override"><p>Reason: ${decision.override}</p></#if>
<p class="soft">Asked by ${decision.actor} at <@ui.when decision.time/>.
<#list decision.partners>Checked with <#items as partner><a href="/environments/${environment}/deployments/${partner.name}">${partner.name}</a> version ${partner.version}<#sep>, </#items>.<#else>No other live deployment is concerned.</#list>
<#if decision.admitted && !decision.dryRun>History of <#list decision.changes as change><a href="/environments/${environment}/deployments/${change.name}">${change.name}</a><#sep>, </#list>.</#if></p>
</div>
<h2>Findings</h2>
<@findings.all decision/>
</@ui.page>
