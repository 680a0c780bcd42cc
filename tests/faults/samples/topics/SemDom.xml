<List>
<CmSemanticDomain><Abbreviation><AUni ws="en">1</AUni></Abbreviation><Name><AUni ws="en">Sky</AUni></Name>
<Questions><CmDomainQ><ExampleWords><AUni ws="en">sun, moon</AUni></ExampleWords></CmDomainQ></Questions>
<CmSemanticDomain><Name><AUni ws="fr">Ciel</AUni></Name></CmSemanticDomain>
</CmSemanticDomain>
</List>
