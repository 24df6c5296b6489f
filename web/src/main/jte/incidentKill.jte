@import dev.faultline.schemas.Oom
@import dev.faultline.web.http.Links
@import static dev.faultline.common.Numbers.*
@import static dev.faultline.web.page.Words.*
@param Oom oom
<section class="card" id="kill">
  <header><h2>The kill</h2></header>
  <dl class="facts">
    @template.fact(label = "Victim", value = oom.getFullName() == null ? oom.getVictim() : oom.getFullName(), code = true)
    @template.fact("Its size", bytes(oom.getRssBytes()))
    @template.fact("Limit", bytes(oom.getLimitBytes()))
    @template.fact("Killed by", killer(oom.getKiller()))
    @template.fact(label = "Cgroup", value = oom.getCgroup(), code = true)
    @template.fact("Kills", number(oom.getKills()))
    @template.fact("Tie to build", attribution(oom.getAttribution()))
    @if(oom.getTakenBy() != null)
      @template.fact("Memory held by", oom.getTakenBy(), Links.incident(oom.getTakenBy()))
    @endif
    @template.fact(label = "Needs", value = oom.getNeededBytes() == null ? null : "At least " + bytes(oom.getNeededBytes()))
    @template.fact(label = "Jobs that fit", value = oom.getFittingJobs() == null ? null : number(oom.getFittingJobs()))
    @if(oom.getProcesses().isEmpty())
      @template.fact(label = "Command", value = oom.getCommandLine(), code = true)
    @endif
  </dl>
</section>
